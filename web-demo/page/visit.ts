let visit = new AbortController();

/** Aborts when the visitor leaves the section that is open now. */
export const currentVisit = (): AbortSignal => visit.signal;

export function beginVisit(): AbortSignal {
  visit.abort();
  visit = new AbortController();
  return visit.signal;
}
