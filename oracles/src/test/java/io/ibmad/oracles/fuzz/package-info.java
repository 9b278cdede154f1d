/** Targets for Jazzer, which {@code scripts/fuzz} runs. The build only replays their seeds. */
package io.ibmad.oracles.fuzz;
