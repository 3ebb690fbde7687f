#include "http/budget.h"

#include <stdatomic.h>
#include <stdlib.h>

/* The maker holds one byte, so the budget is freed when the count reaches 0. */
struct Budget {
    atomic_size_t held;
};

Budget *budget_new(void) {
    Budget *budget = malloc(sizeof *budget);
    if (budget)
        atomic_init(&budget->held, 1);
    return budget;
}

void budget_release(Budget *budget) {
    claim_release(&(Claim){budget, 1});
}

size_t budget_claimed(const Budget *budget) {
    return atomic_load(&budget->held) - 1;
}

void claim_add(Claim *claim, Budget *budget, size_t bytes) {
    atomic_fetch_add(&budget->held, bytes);
    *claim = (Claim){budget, claim->bytes + bytes};
}

void claim_release(Claim *claim) {
    if (claim->budget && atomic_fetch_sub(&claim->budget->held, claim->bytes) == claim->bytes)
        free(claim->budget);
    *claim = (Claim){0};
}
