#include "pl/install.h"

void install_xml(void) {
}
