/**
 * The machinery behind every wire structure. A structure declares each {@link io.ibmad.attribute.Field} once, and that
 * constant drives reading, writing, building and printing.
 */
package io.ibmad.attribute;
