/* Sharing one message among threads. */
#ifndef CIPHERLAB_THREADS_H
#define CIPHERLAB_THREADS_H

#include "modes.h"

/* Runs the span on at most `threads` threads, the caller's among them. Work for which no thread
 * can be started is done by the caller, so this cannot fail. */
void span_run_on_threads(const span *whole, size_t threads);

#endif
