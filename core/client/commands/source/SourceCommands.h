#pragma once

#include "core/client/commands/Command.h"

namespace passwalk {

CommandGroup sourceCommands();

} // namespace passwalk
