// Runs a grid on one host thread: block after block, each CUDA thread a fibre that gives way at
// barriers.
#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <iterator>

#include "threads.h"

Index threadIdx, blockIdx, blockDim, gridDim;
alignas(16) thread_local unsigned shared_words[64 * 1024];

namespace {

constexpr size_t kMaxThreads = 1024;
constexpr size_t kStackBytes = 512 * 1024;

struct Barrier {
  unsigned live, waiting, generation;

  void open_if_full() {
    if (waiting == live) {
      waiting = 0;
      ++generation;
    }
  }
};

ucontext_t scheduler, fibres[kMaxThreads];
bool finished[kMaxThreads];
uint64_t offered[kMaxThreads];
Barrier block, warps[kMaxThreads / 32];
void (*thread_body)(void **);
void **thread_arguments;

void wait_at(Barrier &barrier) {
  const unsigned generation = barrier.generation;
  ++barrier.waiting;
  barrier.open_if_full();
  while (barrier.generation == generation) {
    swapcontext(&fibres[threadIdx.x], &scheduler);
  }
}

void run_fibre() {
  thread_body(thread_arguments);
  finished[threadIdx.x] = true;
  offered[threadIdx.x] = 0;
  for (Barrier *barrier : {&block, &warps[threadIdx.x / 32]}) {
    --barrier->live;
    barrier->open_if_full();
  }
}

void run_block(unsigned threads) {
  static char *const stacks =
      static_cast<char *>(mmap(nullptr, kMaxThreads * kStackBytes, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  block = {threads, 0, 0};
  std::fill(offered, offered + kMaxThreads, 0);
  for (unsigned t = 0; t < threads; ++t) {
    warps[t / 32] = {t % 32 + 1, 0, 0};
    finished[t] = false;
    getcontext(&fibres[t]);
    fibres[t].uc_stack = {stacks + t * kStackBytes, 0, kStackBytes};
    fibres[t].uc_link = &scheduler;
    makecontext(&fibres[t], run_fibre, 0);
  }
  while (block.live) {
    for (threadIdx.x = 0; threadIdx.x < threads; ++threadIdx.x) {
      if (!finished[threadIdx.x]) {
        swapcontext(&scheduler, &fibres[threadIdx.x]);
      }
    }
  }
}

} // namespace

void __syncthreads() {
  wait_at(block);
}

void __syncwarp(unsigned) {
  wait_at(warps[threadIdx.x / 32]);
}

void exchange_in_warp(uint64_t value, uint64_t (&lanes)[32]) {
  offered[threadIdx.x] = value;
  __syncwarp();
  std::copy_n(offered + threadIdx.x / 32 * 32, 32, lanes);
  __syncwarp();
}

// Returns whether the kernel kept its writes within the shared memory that it asked for.
extern "C" bool run_grid(void (*body)(void **), void **arguments, unsigned blocks, unsigned threads,
                         unsigned shared_bytes) {
  constexpr unsigned kUnwritten = 0xdeadbeef;
  thread_body = body;
  thread_arguments = arguments;
  gridDim.x = blocks;
  blockDim.x = threads;
  std::fill(std::begin(shared_words), std::end(shared_words), kUnwritten);
  for (blockIdx.x = 0; blockIdx.x < blocks; ++blockIdx.x) {
    std::fill_n(shared_words, shared_bytes / 4, kUnwritten);
    run_block(threads);
  }
  return std::all_of(shared_words + shared_bytes / 4, std::end(shared_words),
                     [](unsigned word) { return word == kUnwritten; });
}
