# Only these files may use more than the x86-64 baseline, and engine.c decides when they run.
file(GLOB engine_sources CONFIGURE_DEPENDS x86/*.[ch] x86/*.cpp)

# The kernels are unrolled by hand, so -O3 would add nothing but build time.
function(instruction_set source)
  set_source_files_properties(x86/${source} PROPERTIES COMPILE_OPTIONS "-O2;${ARGN}")
endfunction()

instruction_set(aes_ni.cpp -mssse3 -maes)
instruction_set(avx2.cpp -mavx2 -maes)
instruction_set(avx2_vaes.cpp -mavx2 -maes -mvaes)
instruction_set(avx512_bw.cpp -mavx512f -mavx512bw -mavx512dq -mavx512vl)
instruction_set(avx512.cpp -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi2 -maes -mvaes -mgfni)
