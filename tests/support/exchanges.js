// Requests and responses as test vectors.

/** A `fetch` that hands each request to `route`, and the vectors that it fills. The bodies go by their exchange's number. */
export function recordExchanges(route) {
  const [exchanges, bytes] = [[], {}];
  async function describe(message, field) {
    const body = new Uint8Array(await message.clone().arrayBuffer());
    if (body.length > 0) bytes[field] = body;
    return Object.fromEntries(message.headers);
  }
  async function fetch(...given) {
    const request = new Request(...given);
    const exchange = { method: request.method, url: request.url };
    const number = exchanges.push(exchange) - 1;
    exchange.requestHeaders = await describe(request, `request ${number}`);
    const response = await route(request);
    exchange.status = response.status;
    exchange.responseHeaders = await describe(response, `response ${number}`);
    return response;
  }
  return { fetch, exchanges, bytes };
}

/** The records that the exchanges left in a store's map, in hexadecimal. */
export const describeRecords = ({ stored }) =>
  Object.fromEntries(Array.from(stored, ([name, value]) => [name, Buffer.from(value).toString('hex')]));
