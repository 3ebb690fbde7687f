/* The memory that a pool's large bodies share, from their first bytes until someone has taken
 * them. A claim may be released on any thread, and may outlive the pool. */
#ifndef TRAWL_HTTP_BUDGET_H
#define TRAWL_HTTP_BUDGET_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Budget Budget;

/* A zeroed Claim has nothing. */
typedef struct {
    Budget *budget;
    size_t bytes;
} Claim;

/* NULL if there is no memory. Its maker ends with budget_release(), which takes NULL. */
Budget *budget_new(void);
void budget_release(Budget *budget);

/* The bytes of all its claims. */
size_t budget_claimed(const Budget *budget);

void claim_add(Claim *claim, Budget *budget, size_t bytes);
void claim_release(Claim *claim);

#endif
