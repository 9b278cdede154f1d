/** Makes a page of a health report. */
package io.ibmad.report;
