import type { ContentfulStatusCode } from 'hono/utils/http-status';

/** A request that the server turns down on purpose. It is answered as `{ code, message }`. */
export class Refusal extends Error {
  readonly status: ContentfulStatusCode;
  readonly code: string;

  constructor(status: ContentfulStatusCode, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}
