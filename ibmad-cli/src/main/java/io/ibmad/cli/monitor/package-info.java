/** The Prometheus exporter. */
package io.ibmad.cli.monitor;
