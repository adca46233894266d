#include "methods/maternal-cnv.h"

#include <math.h>

/* One copy more or less in the mother moves the ratio by half her share of the plasma: 0.4 or more at a fetal
 * fraction of up to 20%. The states are open-ended, so that they also cover two copies. */
#define LEAST_SHIFT 0.4F

/* The priors: about ten visible variants in a genome, of about this length. */
#define VARIANTS_PER_BASE 3e-9
#define VARIANT_LENGTH 300e3

/* Viterbi's algorithm, with costs as negative log probabilities. A variant begins and ends in the normal
 * state. */
void
maternal_cnv_states (const float *ratios, const float *weights, int n, int bin_size, guint8 *states)
{
  double ends = bin_size / (bin_size + VARIANT_LENGTH);
  double enter = -log (MIN (VARIANTS_PER_BASE * bin_size, 0.1) / 2), leave = -log (ends),
         stay = -log1p (-ends);
  double normal = 0, loss = enter, gain = enter;

  /* `states` first holds the way back: the state before a normal bin, and whether each variant went on. */
  for (int i = 0; i < n; i++) {
    double ended = MIN (loss, gain) + leave;
    int before_normal = normal <= ended ? MATERNAL_NORMAL : loss < gain ? MATERNAL_LOSS : MATERNAL_GAIN;
    gboolean loss_goes_on = loss + stay < normal + enter, gain_goes_on = gain + stay < normal + enter;
    states[i] = before_normal | loss_goes_on << (1 + MATERNAL_LOSS) | gain_goes_on << (1 + MATERNAL_GAIN);
    loss = MIN (loss + stay, normal + enter);
    gain = MIN (gain + stay, normal + enter);
    normal = MIN (normal, ended);
    if (weights[i] > 0 && isfinite (ratios[i])) {
      float shift = ratios[i] - 1, half_weight = weights[i] / 2;
      float above_loss = MAX (shift + LEAST_SHIFT, 0), below_gain = MAX (LEAST_SHIFT - shift, 0);
      normal += half_weight * shift * shift;
      loss += half_weight * above_loss * above_loss;
      gain += half_weight * below_gain * below_gain;
    }
  }

  int state = normal <= MIN (loss, gain) ? MATERNAL_NORMAL : loss < gain ? MATERNAL_LOSS : MATERNAL_GAIN;
  for (int i = n - 1; i >= 0; i--) {
    int way_back = states[i];
    states[i] = state;
    if (state == MATERNAL_NORMAL)
      state = way_back & 3;
    else if (!(way_back >> (1 + state) & 1))
      state = MATERNAL_NORMAL;
  }
}
