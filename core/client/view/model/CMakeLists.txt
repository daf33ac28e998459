passwalk_library(model PUBLIC passwalk_history)
