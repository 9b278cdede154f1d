/** Series, their labels and Prometheus's text format. It knows nothing of InfiniBand. */
package io.ibmad.internal.metrics;
