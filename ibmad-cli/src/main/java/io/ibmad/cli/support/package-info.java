/** What the commands share: their common options, the way to a fabric and exit statuses. */
package io.ibmad.cli.support;
