// Ctrl-C, for work that has to stop in good order.
#pragma once

namespace gridlight::cli {

/// From now on Ctrl-C is only noted, and another after half a second ends the process.
void handle_interrupts();

bool is_interrupted();

}  // namespace gridlight::cli
