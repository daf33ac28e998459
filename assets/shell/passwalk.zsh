#compdef passwalk
# Completion for zsh. The program itself is asked for its subcommands, flags, passes and lessons.

local program=$words[1] flag=$words[CURRENT-1]
local -a subcommands subcommand offers
subcommands=(${(f)"$($program --help 2>/dev/null | sed -n 's/^  passwalk \([a-z][a-z]*\) .*  \(.*\)/\1:\2/p')"})
(( CURRENT > 2 )) && [[ -n ${(M)subcommands:#$words[2]:*} ]] && subcommand=($words[2])
compset -P 1 '--[a-z-]##=' && flag=${IPREFIX%=}

if [[ $flag == --pass-pipeline ]]; then
  compset -P '*,'
  offers=(${(f)"$($program repl -c "passes ${PREFIX//[^a-z0-9-]/}" 2>/dev/null | sed -n 's/^\([a-z][a-z0-9-]*\)   */\1:/p')"})
  _describe pass offers -q -S ,
elif [[ $flag == --lesson ]]; then
  offers=(${(f)"$($program repl -c lessons 2>/dev/null | sed -n 's/^ *[0-9][0-9]*  *\([a-z-]*\)  */\1:/p')"})
  _describe lesson offers || _files -g '*.md'
elif [[ $flag == --engine ]]; then
  compadd native dot
elif [[ $PREFIX == -* ]]; then
  offers=(${(f)"$($program $subcommand --help 2>/dev/null | sed -n 's/^  \(--*[a-z][a-z0-9-]*\).*  *- /\1:/p')"})
  _describe flag offers
else
  (( CURRENT == 2 )) && _describe subcommand subcommands
  _files
fi
