# shellcheck shell=bash
# Completion for bash. The program itself is asked for its subcommands, flags, passes and lessons.

_passwalk() {
  local program=$1 word=$2 flag=$3 subcommand=() offers='' before=''
  # Bash splits --flag=value into three words.
  [[ ${COMP_WORDS[COMP_CWORD]} != = ]] || word=''
  [[ $flag != = ]] || flag=${COMP_WORDS[COMP_CWORD - 2]}
  local subcommands
  subcommands=$("$program" --help 2>/dev/null | sed -n 's/^  passwalk \([a-z][a-z]*\) .*/\1/p')
  if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$subcommands"; then
    subcommand=("${COMP_WORDS[1]}")
  fi

  if [[ $flag == --pass-pipeline ]]; then
    before=${word%"${word##*,}"}
    word=${word##*,}
    offers=$("$program" repl -c "passes ${word//[^a-z0-9-]/}" 2>/dev/null | cut -d' ' -f1)
  elif [[ $flag == --lesson ]]; then
    offers=$("$program" repl -c lessons 2>/dev/null | awk '$1 ~ /^[0-9]+$/ { print $2 }')
  elif [[ $flag == --engine ]]; then
    offers='native dot'
  elif [[ $word == -* ]]; then
    offers=$("$program" "${subcommand[@]}" --help 2>/dev/null | sed -n 's/^  \(--*[a-z][a-z0-9-]*\).*/\1/p')
  elif ((COMP_CWORD == 1)); then
    offers=$subcommands
  fi
  mapfile -t COMPREPLY < <(compgen -P "$before" -W "${offers//[^a-z0-9-]/ }" -- "$word")
}

# With no offer, bash completes the name of a file.
complete -o default -F _passwalk passwalk
