/** A request that the server turns down on purpose. It is answered as `{ code, message }`. */
export class Refusal extends Error {
  /**
   * @param {import('hono/utils/http-status').ContentfulStatusCode} status
   * @param {string} code
   * @param {string} message
   */
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }
}
