// Text from the IR stays text in every format.

// RUN: passwalk render %s -o %t.svg
// RUN: python3 -c "import xml.etree.ElementTree as x; print(*x.parse('%t.svg').getroot().itertext(), sep='\n')" | FileCheck %s
// RUN: passwalk render %s -o %t.dot && dot -Tsvg %t.dot > %t.dot.svg
// RUN: python3 -c "import xml.etree.ElementTree as x; print(*x.parse('%t.dot.svg').getroot().itertext(), sep='\n')" | FileCheck %s
// RUN: passwalk render %s -o %t.json
// RUN: python3 -c "import json; print(*(n['op'] for n in json.load(open('%t.json'))['nodes']), sep='\n')" | FileCheck %s
// RUN: passwalk render %s -o %t.png

// CHECK: {{^}}x.<b>&amp;"];\N%s##{{$}}
"x.<b>&amp;\"];\\N%s##"() : () -> ()
"x.\1B[2J\FF"() : () -> ()
