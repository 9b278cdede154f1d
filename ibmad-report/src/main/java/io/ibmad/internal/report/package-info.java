/** What the page shares with the command. */
package io.ibmad.internal.report;
