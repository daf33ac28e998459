// Chinese, Japanese and Korean names are text in every format, and each letter takes two columns.

// RUN: passwalk render %s -o %t.pdf && pdftotext %t.pdf - | FileCheck %s
// RUN: pdffonts %t.pdf | tail -n +3 | grep -qv JetBrains
// RUN: passwalk render %s -o %t.svg && FileCheck %s < %t.svg
// CHECK-DAG: 모델
// CHECK-DAG: 输入张量输入张量
// CHECK-DAG: ひらがな

// RUN: passwalk render %s -o %t.json && FileCheck %s --check-prefix=WIDTH < %t.json
// WIDTH-DAG: "w":[[W:[0-9]+]],"h":{{[0-9]+}},"status":"unchanged","label":"%x 输入张量输入张量"
// WIDTH-DAG: "w":[[W]],"h":{{[0-9]+}},"status":"unchanged","label":"%y sixteen__columns"

func.func @"모델"(%x: f32 loc("输入张量输入张量"), %y: f32 loc("sixteen__columns"),
                  %z: f32 loc("ひらがな")) -> f32 {
  %0 = math.fma %x, %y, %z : f32
  return %0 : f32
}
