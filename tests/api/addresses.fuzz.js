// Hosts and URLs: in a request to a listener of this target's own, in a certificate, and as options.
import assert from 'node:assert/strict';
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, isIP } from 'node:net';
import { text as textOf } from 'node:stream/consumers';
import { toNodeListener } from 'pqveil/node';
import { createClient } from 'pqveil/privacy-pass';
import { requestFromServers } from 'pqveil/threshold';
import { textMutator } from '../fuzz/mutations.js';

const mutate = textMutator(['/', '//', '\\', '..', '?', '#', '@', ':', '::', '[', ']', '%2e', '.', 'ffff']);

/** A sample is the Host, a space and the target. Whatever the Host is, it must not change the path. */
async function requestHeads() {
  let seen;
  const handler = ({ url }) => {
    seen = new URL(url);
    return new Response();
  };
  const server = createServer(toNodeListener(handler)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    samples: ['site.example:8080 /a/b?c=d', '[::1] /', 'site.example http://site.example/a'],
    mutate,
    close: () => server.close(),
    async check(line) {
      const [host, target = ''] = line.replace(/[\r\n]/g, '').split(' ');
      const socket = connect(server.address().port, '127.0.0.1');
      socket.write(`GET ${target} HTTP/1.1\r\nHost: ${host}\r\nConnection: close\r\n\r\n`);
      const status = (await textOf(socket)).split(' ')[1];
      assert(['200', '400', '431'].includes(status), `The listener answered ${status}.`);
      if (status !== '200') return false;
      if (!target.startsWith('/')) return;
      const expected = new URL(`http://a${Buffer.from(target).toString('latin1')}`);
      assert.equal(seen.pathname + seen.search, expected.pathname + expected.search);
    },
  };
}

async function certificateHosts() {
  const program = (await import('../threshold/node/support/processes.js')).spawnProgram();
  return {
    samples: ['a.example', '192.0.2.1', '2001:db8::8:1', '::ffff:192.0.2.1', '1:2:3:4:5:6:7:8', '::'],
    mutate,
    close: program.kill,
    async check(host) {
      const certificate = new X509Certificate(
        (await program.call('createIdentity', { hosts: [host] })).certificate,
      );
      if (isIP(host)) assert.equal(certificate.checkIP(host), host);
      else assert.equal(certificate.subjectAltName, `DNS:${host}`);
    },
  };
}

/** Nothing is sent: `fetch` only notes the address. A credential may go in the clear to loopback alone. */
async function checkPartyUrl(url) {
  const asked = [];
  const servers = [url, 'https://1.example', 'https://2.example'].map((url, at) => ({
    url,
    credential: `for ${at}`,
  }));
  const fetch = async (address) => {
    asked.push(new URL(address));
    return Response.json({ result: { keyId: 'ab'.repeat(32), epoch: 1 } });
  };
  await requestFromServers({ servers, request: { operation: 'setup' }, fetch });
  const [{ protocol, hostname }] = asked;
  const isLoopback =
    ['localhost', '[::1]'].includes(hostname) || (isIP(hostname) && hostname.startsWith('127.'));
  assert(protocol === 'https:' || (protocol === 'http:' && isLoopback));
}

export const targets = [
  { name: "a request's Host and target", cases: 20, prepare: requestHeads },
  { name: "a certificate's host", cases: 0, prepare: certificateHosts },
  {
    name: "a party's url",
    cases: 20,
    prepare: () => ({
      samples: ['https://a.example:8793/party', 'http://127.0.0.1:8793', 'ws://localhost', 'http://[::1]'],
      mutate,
      check: checkPartyUrl,
    }),
  },
  {
    name: "an issuer's url",
    cases: 20,
    prepare: () => ({
      samples: ['https://issuer.example:8443/'],
      mutate,
      check: (url) => void createClient({ issuers: [{ url, trustDirectory: true }] }),
    }),
  },
];
