// The page of a walk, in Chromium: it steps, loads nothing, and shows markup as text.

// RUN: passwalk repl %s -c 'run canonicalize; note <script>alert(2)</script>; export %t.html'
// RUN: python3 %S/Inputs/browse.py %t.html Home ArrowRight ArrowLeft End | FileCheck %s

// CHECK-LABEL: == Home: step 0 of 2
// CHECK:       graph: {{.*}}x.<img src=a onerror=alert(1)>
// CHECK:       "x.</template></svg><script>"
// CHECK-LABEL: == ArrowRight: step 1 of 2
// CHECK:       tf.Neg %unused
// CHECK:       graph: {{.*}}BEFORE{{.*}}AFTER
// CHECK:       - %unused = "tf.Neg"
// CHECK-LABEL: == ArrowLeft: step 0 of 2
// CHECK-LABEL: == End: step 2 of 2
// CHECK:       {{^}}<script>alert(2)</script>{{$}}
// CHECK:       elements from the IR: 0, requests: 1, dialogs: 0, errors: 0

// RUN: passwalk render %s --pass-pipeline canonicalize --steps 1-2 -o %t.html
// RUN: python3 %S/Inputs/browse.py %t.html Home | FileCheck %s --check-prefix=PART
// PART: == Home: step 1 of 2

// A PDF has one page, with real text.
// RUN: passwalk render %s --pass-pipeline canonicalize --step 1 -o %t.pdf
// RUN: pdfinfo %t.pdf | grep -q 'Pages: *1$'
// RUN: pdftotext %t.pdf - | FileCheck %s --check-prefix=PDF
// PDF: Step 1 of 2
// PDF: x.<img src=a onerror=alert(1)>

func.func @"</title><img src=b>"(%x: tensor<f32>) {
  "x.<img src=a onerror=alert(1)>"(%x) : (tensor<f32>) -> ()
  "x.</template></svg><script>"(%x) {text = "</pre><img src=c>"} : (tensor<f32>) -> ()
  %idle = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
  %unused = "tf.Neg"(%idle) : (tensor<f32>) -> tensor<f32>
  return
}
