/* Copying and XORing on several threads, since one core moves far less than a GPU's link. */
#include "bytes.h"
#include "threads.h"

enum { MIN_SHARE = 256 * 1024, SHARE_STEP = 4096 };

typedef struct masking {
  const uint8_t *source, *mask;
  uint8_t *target;
  size_t length, step;
} masking;

static void mask_share(void *context, size_t index) {
  const masking *all = context;
  const size_t start = index * all->step;
  const size_t length = all->length - start < all->step ? all->length - start : all->step;
  if (all->mask)
    xor_bytes(all->target + start, all->source + start, all->mask + start, length);
  else
    memmove(all->target + start, all->source + start, length);
}

cipherlab_status cipherlab_xor(const uint8_t *source, const uint8_t *mask, uint8_t *target,
                               size_t length, int threads) {
  if (threads < 1 || threads > CIPHERLAB_MAX_THREADS)
    return CIPHERLAB_BAD_THREADS;
  if (length == 0)
    return CIPHERLAB_OK;
  if (!source || !target)
    return CIPHERLAB_NULL_ARGUMENT;
  size_t step = ((length - 1) / (size_t)threads / SHARE_STEP + 1) * SHARE_STEP;
  step = step < MIN_SHARE ? MIN_SHARE : step;
  masking all = {source, mask, target, length, step};
  run_in_parallel((length - 1) / step + 1, mask_share, &all);
  return CIPHERLAB_OK;
}
