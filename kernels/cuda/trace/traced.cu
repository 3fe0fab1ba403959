// Any kernel that keeps the contract of span.cuh, with a last argument that records what it does.
//
//   KERNEL   its source file, in angle brackets
//   LOOKUPS  also log every table look-up, which slows the kernel too much to time its blocks
#if LOOKUPS
#define TRACE_LOOKUP(entry) trace::log_lookup(entry)
#define TRACE_ROUND(round) trace::enter_round(round)
#endif

#include "trace/recorder.cuh"

// Carries the third argument that some kernels have, whatever it points to.
struct AnyAddress {
  void *value;

  template <class T> DEVICE operator T *() const {
    return static_cast<T *>(value);
  }
};

#define UNPACK(...) __VA_ARGS__
#define TRACED_PARAMETERS(extra)                                                                   \
  const __grid_constant__ Span span, const __grid_constant__ Keys keys,                            \
      UNPACK extra const trace::Recorder recorder

// Turns the kernel's body into a function, and puts the recording around it. The first line
// completes the kernel's own declaration, so its launch bounds still hold.
#define WRAP(carried, declared, passed)                                                            \
  crypt_blocks(TRACED_PARAMETERS(carried));                                                        \
  DEVICE void traced_body(const Span &span, const Keys &keys UNPACK declared);                     \
  extern "C" __global__ void crypt_blocks(TRACED_PARAMETERS(carried)) {                            \
    trace::begin_block(recorder);                                                                  \
    traced_body(span, keys UNPACK passed);                                                         \
    trace::end_block(recorder);                                                                    \
  }                                                                                                \
  DEVICE void traced_body(const Span &span, const Keys &keys UNPACK declared)

#define WRAP_TWO(first, second) WRAP((), (), ())
#define WRAP_THREE(first, second, third) WRAP((AnyAddress address, ), (, third), (, address))
#define FOURTH(a, b, c, d, ...) d
#define crypt_blocks(...) FOURTH(__VA_ARGS__, WRAP_THREE, WRAP_TWO, )(__VA_ARGS__)

#include KERNEL
