import { installTokenWorker } from 'pqveil/pages';
import url from './worker.ts?worker&url';

installTokenWorker({ url, type: 'module' }).then(() => document.documentElement.classList.add('served'));
