// The Python of the environment that set-up makes, in the example's folder.
import { findPython, PYTHON_EXAMPLE } from '../../../scripts/setup/python.js';

export const python = findPython();
if (!python) throw new Error("The Python example's packages were not found. Run `npm run setup`.");

export const IN_EXAMPLE = {
  cwd: PYTHON_EXAMPLE,
  env: { ...process.env, PYTHONPATH: PYTHON_EXAMPLE, PYTHONDONTWRITEBYTECODE: '1', RUFF_NO_CACHE: 'true' },
};
