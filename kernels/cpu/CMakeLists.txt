file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.h)

find_package(Threads REQUIRED)
add_library(cipherlab SHARED ${sources})
set_target_properties(cipherlab PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden)
target_include_directories(cipherlab PUBLIC .)
target_compile_options(cipherlab PRIVATE -Wall -Wextra -Wconversion -Wshadow)
target_link_libraries(cipherlab PRIVATE Threads::Threads)

# Every benchmark point records this hash, so an edit to any source must configure again.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
set(digests "")
foreach(source IN LISTS sources)
  file(SHA256 "${source}" digest)
  string(APPEND digests "${digest}")
endforeach()
string(SHA256 source_hash "${digests}")
set_property(
  SOURCE build_info.c
  PROPERTY COMPILE_DEFINITIONS
           "CIPHERLAB_SOURCE_HASH=\"${source_hash}\""
           "CIPHERLAB_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\"")
