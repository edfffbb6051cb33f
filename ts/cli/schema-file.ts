/** A credential's schema, in a JSON file. The library checks its attributes as it makes the key. */
import type { Schema } from '../credential/index.ts';
import { readJsonFile } from './json-file.ts';

const SCHEMA = { name: 'schema', field: 'attribute', example: '{"born":"date","student":"boolean"}' };

export const readSchemaFile = (path: string) => readJsonFile(path, SCHEMA) as Promise<Schema>;
