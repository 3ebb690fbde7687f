#include "pl/install.h"

void install_store(void) {
}
