package io.ibmad.internal.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.PortUnavailableException.Reason;
import io.ibmad.transport.Host;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlatformTest {
    /** This module's tests run with native access denied. */
    @RepeatedTest(2)
    @EnabledOnOs(OS.LINUX)
    void deniedNativeAccessNamesTheFlagEveryTime() {
        assertThatExceptionOfType(PortUnavailableException.class)
                .isThrownBy(Host::local)
                .withMessageContaining("--enable-native-access=ALL-UNNAMED")
                .returns(Reason.NATIVE_ACCESS_DISABLED, PortUnavailableException::reason);
    }

    @ParameterizedTest
    @CsvSource({"Mac OS X, aarch64", "Linux, s390x"})
    void otherPlatformsAreNamed(String system, String architecture) {
        assertThatExceptionOfType(PortUnavailableException.class)
                .isThrownBy(() -> Platform.checkSupported(system, architecture))
                .withMessageContaining(system + " on " + architecture)
                .returns(Reason.UNSUPPORTED_PLATFORM, PortUnavailableException::reason);
    }

    @Test
    void requestNumbersFollowEachProcessorsEncoding() {
        long typeAndNumber = 0x1b02;
        long size = (long) Integer.BYTES << 16;
        assertThat(UmadRequest.UNREGISTER_AGENT.number("aarch64")).isEqualTo((1L << 30) | size | typeAndNumber);
        assertThat(UmadRequest.UNREGISTER_AGENT.number("ppc64le")).isEqualTo((4L << 29) | size | typeAndNumber);
        assertThat(UmadRequest.ENABLE_PKEY.number("ppc64le")).isEqualTo((1L << 29) | 0x1b03);
        assertThat(UmadRequest.REGISTER_AGENT.number("amd64")).isEqualTo((3L << 30) | (28 << 16) | 0x1b01);
    }
}
