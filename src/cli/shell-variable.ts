// Without SHELL, oclif asks the system for the user's shell, which nothing here needs. On Windows that starts PowerShell
// three times, and in a container whose user has no name it throws.

const STAND_IN = 'unknown';

/** Call it before oclif loads its config. */
export function setShellStandIn(): void {
  process.env.SHELL ||= STAND_IN;
}

/** Call it once a command runs, so that the programs which it starts get the user's own environment. */
export function removeShellStandIn(): void {
  if (process.env.SHELL === STAND_IN) delete process.env.SHELL;
}
