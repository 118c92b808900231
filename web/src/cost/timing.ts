/** Mean times from a clock that is coarser than what it measures. Browsers round `performance.now()` to between
 * 5 µs and 1 ms. A zone then reads as a whole number of ticks, which is right on average, since it starts at a
 * random point within one. */

/** Of many zones. */
export interface ZoneSum {
  milliseconds: number;
  zones: number;
}

/** In microseconds for each frame. */
export interface MeanTime {
  mean: number;
  /** The standard error that the clock's rounding causes. */
  error: number;
}

/** The clock's step, in milliseconds. */
export function measureTick(now = () => performance.now()): number {
  const steps = Array.from({ length: 4 }, () => {
    const start = now();
    let end;
    do end = now();
    while (end === start);
    return end - start;
  });
  return Math.min(...steps);
}

/** A zone that is a share `f` of a tick long reads as 0 or 1, with a variance of `f (1 - f)` squared ticks. So the
 * sum's variance is at most a quarter for each zone, and at most the number of ticks that were counted. */
export function meanTime({ milliseconds, zones }: ZoneSum, frames: number, tick: number): MeanTime {
  const variance = Math.min(zones / 4, Math.max(milliseconds / tick, 1));
  return { mean: (1000 * milliseconds) / frames, error: (1000 * tick * Math.sqrt(variance)) / frames };
}

/** With no digit that the error makes meaningless. A mean that cannot be told from zero is given as a bound. */
export function formatTime({ mean, error }: MeanTime): string {
  if (mean < 2 * error) return `< ${Math.ceil(mean + 2 * error).toLocaleString("en")}`;
  const unit = 10 ** Math.max(Math.floor(Math.log10(error)), 0);
  return (Math.round(mean / unit) * unit).toLocaleString("en");
}
