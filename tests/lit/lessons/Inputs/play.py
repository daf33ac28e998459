"""Takes each lesson through a pipe, as a learner who knows the answers."""

import re
import subprocess

ANSWERS = {
    "graphs": ["%unused"],
    "folding": ["%root", "%rate", "%sum"],
    "islands": ["%old", "tf.AssignVariableOp"],
    "replicas": ["%step", "tf_device.replicate"],
    "tpu": ["tf.ReadVariableOp"],
    "sharding": ["%product", "%tanh"],
    "all-gather": ["%0"],
    "rules": ["%gain", "%shared"],
    "quantization": ["%flat"],
}

listing = subprocess.check_output(["passwalk", "repl", "-c", "lessons"], text=True)
assert re.findall(r"^ *\d+ +(\S+)", listing, re.MULTILINE) == list(ANSWERS), listing

for name, answers in ANSWERS.items():
    command = ["passwalk", "repl", "--lesson", name]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as repl:
        assert repl.stdin and repl.stdout
        # Nothing is shown before the first line is read.
        repl.stdin.write("\n")
        waiting, right = list(answers), 0
        for line in repl.stdout:
            assert not line.endswith("Try another.\n"), (name, line)
            right += line.startswith("Right: ")
            if line.startswith("Answer with"):
                repl.stdin.write(f"guess {waiting.pop(0)}\n")
            elif line.startswith("'lesson next'"):
                repl.stdin.write("lesson next\n")
            elif line.startswith("That is the end"):
                repl.stdin.close()
        assert repl.wait() == 0 and repl.stdin.closed and right == len(answers), name
