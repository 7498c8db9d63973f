// Loaded with --import. FAULT=kill:N or fail:N strikes at the Nth change that the process makes to the file system.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const [mode, at] = process.env.FAULT.split(':');
let changes = 0;

function strike() {
  if (++changes !== Number(at)) return;
  if (mode === 'kill') process.kill(process.pid, 'SIGKILL');
  throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC', syscall: 'write' });
}

for (const name of mode === 'kill' ? ['renameSync', 'rmSync', 'writeFileSync'] : []) {
  const original = fs[name];
  fs[name] = (...args) => (strike(), original(...args));
}
const { open } = fs.promises;
fs.promises.open = async (...args) => {
  const file = await open(...args);
  const writeFile = file.writeFile.bind(file);
  file.writeFile = async (...content) => (mode === 'fail' && strike(), writeFile(...content));
  return file;
};
syncBuiltinESMExports();
