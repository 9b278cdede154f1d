/** What the oracle tests share: outside tools, child processes, and a simulated subnet. */
package io.ibmad.oracles.support;
