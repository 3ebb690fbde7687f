#include "pl/install.h"

void install_http(void) {
}
