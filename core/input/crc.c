/* Debian 12's libdeflate multiplies only 128 bits at a time, and the checksum is a twentieth of counting a
 * BAM file. So a processor that can multiply 512 first folds the data into 128 bytes with the same remainder
 * (Gopal et al. 2009), and libdeflate does the rest. */
#include "input/crc.h"

#include <libdeflate.h>

#ifdef __x86_64__
#include <immintrin.h>

#define STRIDE 128

/* x to the power of 8 × STRIDE, plus and minus 32, modulo the polynomial, with the bits reflected. */
#define FOLD_LOW 0x1E88EF372
#define FOLD_HIGH 0x14A7FE880

__attribute__ ((target ("avx512f,vpclmulqdq"))) static guint32
folded_crc (const guint8 *data, gsize size)
{
  const __m512i factors = _mm512_set4_epi64 (FOLD_HIGH, FOLD_LOW, FOLD_HIGH, FOLD_LOW);
  __m512i sums[] = { _mm512_loadu_si512 (data) ^ _mm512_maskz_set1_epi32 (1, -1),
                     _mm512_loadu_si512 (data + 64) };
  gsize at = STRIDE;
  for (; at + STRIDE <= size; at += STRIDE)
    for (gsize i = 0; i < G_N_ELEMENTS (sums); i++)
      sums[i] = _mm512_clmulepi64_epi128 (sums[i], factors, 0x00) ^
                _mm512_clmulepi64_epi128 (sums[i], factors, 0x11) ^ _mm512_loadu_si512 (data + at + 64 * i);
  /* The CRC's leading ones are in the sums already, and starting from all ones cancels libdeflate's. */
  return libdeflate_crc32 (libdeflate_crc32 (G_MAXUINT32, sums, STRIDE), data + at, size - at);
}
#endif

guint32
crc_of (const guint8 *data, gsize size)
{
#ifdef __x86_64__
  if (size >= STRIDE && __builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("vpclmulqdq"))
    return folded_crc (data, size);
#endif
  return libdeflate_crc32 (0, data, size);
}
