/** What the commands share: their common options, the way to a fabric, JSON and exit statuses. */
package io.ibmad.cli.support;
