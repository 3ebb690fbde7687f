#include "pl/install.h"

void install_crawl(void) {
}
