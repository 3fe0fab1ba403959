// A cipher whose key each thread expands for itself. FAMILY_AES and its like choose it, and
// OPERATION (ECB_ENCRYPT or ECB_DECRYPT) its direction.
//
//   const Workspace workspace;            built by all threads of a block together
//   const Keyed cipher(workspace, key);
//   block = cipher(block);
#pragma once

#if defined(FAMILY_AES) || defined(FAMILY_ARIA)
#include "keyed/tables.cuh"
#else
struct Workspace {};
#endif

#if defined(FAMILY_AES)
#include "keyed/aes.cuh"
#elif defined(FAMILY_ARIA)
#include "keyed/aria.cuh"
#elif defined(FAMILY_LEA)
#include "keyed/lea.cuh"
#elif defined(FAMILY_CHAM)
#include "keyed/cham.cuh"
#elif defined(FAMILY_HIGHT)
#include "keyed/hight.cuh"
#else
#include "keyed/spn.cuh"
#endif
