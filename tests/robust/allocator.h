/* Counts the allocations of arcread and Jansson, and makes chosen ones fail. */
#ifndef TESTS_ROBUST_ALLOCATOR_H
#define TESTS_ROBUST_ALLOCATOR_H

/* Starts counting from 0. Those numbered `first` to `last` will fail. */
void allocator_refuse(long first, long last);
/* These two count since then. */
long allocator_requests(void);
long allocator_unfreed(void);

#endif
