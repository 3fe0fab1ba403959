#include "threads.h"

#include <pthread.h>
#include <stdlib.h>

/* Starting a thread takes tens of microseconds, which a smaller share would not repay. */
enum { MIN_SHARE_BYTES = 32 * 1024 };

typedef struct share {
  span work;
  pthread_t thread;
  bool started;
} share;

static void *run_share(void *work) {
  span_run(work);
  return NULL;
}

void span_run_on_threads(const span *whole, size_t threads) {
  size_t count = span_splits(whole) ? whole->length / MIN_SHARE_BYTES : 1;
  if (count > threads)
    count = threads;
  share *shares = count > 1 ? calloc(count, sizeof *shares) : NULL;
  if (!shares) {
    span_run(whole);
    return;
  }

  size_t step = whole->length / count / whole->block_bytes * whole->block_bytes;
  for (size_t i = 0; i < count; i++)
    shares[i].work = span_part(whole, i * step, i + 1 < count ? step : whole->length - i * step);
  for (size_t i = 1; i < count; i++)
    shares[i].started = pthread_create(&shares[i].thread, NULL, run_share, &shares[i].work) == 0;
  for (size_t i = 0; i < count; i++) {
    if (shares[i].started)
      pthread_join(shares[i].thread, NULL);
    else
      span_run(&shares[i].work);
  }
  free(shares);
}
