/**
 * The machinery behind every wire structure. A structure declares each {@link io.ibmad.attribute.Field} once, and that
 * constant drives reading, writing, building and printing.
 *
 * <p>To declare an attribute, copy a small class such as {@code LedInfo}. Declare each field with the specification's
 * name, then {@code /} and the C tools' label if that differs, its bit offset from the top of the first byte, and its
 * width. Declare a counter with {@code counter}, so that it adds up over ports. Fields print in the order of their
 * declaration. End the layout with the constant {@code TYPE}, and give each field {@code FOO_BAR} an accessor {@code
 * fooBar()}.
 *
 * <p>An attribute of the library itself needs three more things. Its class comment ends with its source. {@code
 * Counterparts}, in the module {@code oracles}, lists its rows in libibmad or says that it has none. {@code Catalogue}
 * lists it, so that captures decode it and blank its keys. {@code EveryLayoutTest} then finds it by itself, and checks
 * its fields and accessors.
 *
 * <p>Bytes are copied once at the native boundary, since reading fields straight from a shared segment costs more than
 * the copy.
 */
package io.ibmad.attribute;
