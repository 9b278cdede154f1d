package io.ibmad.testkit;

/** Keeps the exported package from being empty. */
interface Placeholder {}
