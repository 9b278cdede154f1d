/** Commands about this host's own adapters. They send nothing. */
package io.ibmad.cli.host;
