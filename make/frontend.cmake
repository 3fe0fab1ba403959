# Builds the web UI into the package. It works on a copy, to leave the source tree as it was.
find_program(NODE node)
find_program(NPM npm)
set(node_version 0)
if(NODE AND NPM)
  execute_process(COMMAND "${NODE}" -p process.versions.node OUTPUT_VARIABLE node_version)
endif()
if(node_version VERSION_LESS 20.19)
  message(WARNING "Node 20.19 or later was not found, so the package will have no web UI.")
  return()
endif()

set(ui_copy "${PROJECT_BINARY_DIR}/frontend")
file(REMOVE_RECURSE "${ui_copy}")
file(
  COPY "${PROJECT_SOURCE_DIR}/frontend/"
  DESTINATION "${ui_copy}"
  PATTERN node_modules EXCLUDE
  PATTERN dist EXCLUDE)
add_custom_target(
  ui ALL
  COMMAND "${NPM}" ci --no-audit --no-fund --prefer-offline --include=dev
  COMMAND "${NPM}" run build
  WORKING_DIRECTORY "${ui_copy}"
  COMMENT "Building the web UI (CIPHERLAB_BUILD_UI=OFF in the environment skips it)"
  VERBATIM)
install(DIRECTORY "${ui_copy}/dist/" DESTINATION cipherlab_server/static)
