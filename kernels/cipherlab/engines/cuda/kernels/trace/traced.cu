// Any kernel that keeps the contract of span.cuh, with a third argument that records what it does.
// The kernel's parameters must be named `span` and `keys`.
//
//   KERNEL          its source file, in angle brackets
//   LOG_LOOKUPS     also log every table look-up, which is too slow to time the kernel's blocks
//   COUNT_REQUESTS  or only count them, which needs so little memory that any launch can
#if COUNT_REQUESTS
#define TRACE_LOOKUP(entry) trace::count_request()
#define TRACE_ROUND(round)
#elif LOG_LOOKUPS
#define TRACE_LOOKUP(entry) trace::log_lookup(entry, sizeof *(entry))
#define TRACE_ROUND(round) trace::enter_round(round)
#endif

#include "trace/recorder.cuh"

template <class Kernel> struct SecondParameter;
template <class First, class Second> struct SecondParameter<void(First, Second, trace::Recorder)> {
  using Type = Second;
};

// Turns the kernel's body into a function, and puts the recording around it. The first line
// completes the kernel's own declaration, so its launch bounds still hold.
#define crypt_blocks(...)                                                                          \
  crypt_blocks(__VA_ARGS__, const trace::Recorder recorder);                                       \
  using TracedKeys = SecondParameter<decltype(crypt_blocks)>::Type;                                \
  DEVICE void traced_body(const Span &span, const TracedKeys &keys);                               \
  extern "C" __global__ void crypt_blocks(__VA_ARGS__, const trace::Recorder recorder) {           \
    trace::begin_block(recorder);                                                                  \
    traced_body(span, keys);                                                                       \
    trace::end_block(recorder);                                                                    \
  }                                                                                                \
  DEVICE void traced_body(const Span &span, const TracedKeys &keys)

#include KERNEL
