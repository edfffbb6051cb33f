// Adds to the wallet's harness the one other class that needs a browser.
import { BrowserShareStore } from 'pqveil/threshold';

Object.assign(window.kit, { BrowserShareStore });
