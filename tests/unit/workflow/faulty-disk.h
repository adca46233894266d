/* Stands between SQLite and the disk, to fail its writes. Nothing is synchronised, which makes tests quicker.
 */
#pragma once

#include <glib.h>

typedef enum {
  FAULT_ONCE, /* that one write fails */
  FAULT_FULL, /* it and all later ones fail, as on a full disk */
  FAULT_KILL, /* nothing more reaches the disk at all, as if the process had died */
  N_FAULTS
} Fault;

void faulty_disk_install (void);

/* Counts writes, synchronisations, truncations and deletions, and fails the nth. With `n` 0, only counts. */
void faulty_disk_arm (Fault fault, int n);

/* Returns how many there were. */
int faulty_disk_disarm (void);
