package io.ibmad.internal.linux;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/** The system calls, made through the C library. This is the only class with downcalls. */
final class Libc implements SystemCalls {
    /**
     * Linking costs tens of milliseconds for each signature, so all functions are called through one. That is sound on the three supported
     * ABIs: integers and pointers travel in the same 64-bit registers, spare ones are ignored, and the variadic call
     * that {@code open} and {@code ioctl} need suits any function.
     *
     * <p>The handle is deliberately not static. The JIT cannot inline it then, and compiles it alone, where it removes
     * the memory slice that the JDK creates for errno. Inlined into a large caller, it may allocate one on every call.
     */
    private final MethodHandle downcall = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                    Linker.Option.firstVariadicArg(2),
                    Linker.Option.captureCallState("errno"));

    private static final long O_RDWR = 2;
    private static final long O_NONBLOCK = 0x800;
    private static final long O_CLOEXEC = 0x80000;
    private static final int DIRENT_NAME = 19;
    private static final int DIRENT_SIZE = DIRENT_NAME + 256;

    private final MemorySegment dlsym = Linker.nativeLinker().defaultLookup().findOrThrow("dlsym");
    private final MemorySegment open = lookUp("open");
    private final MemorySegment eventfd = lookUp("eventfd");
    private final MemorySegment close = lookUp("close");
    private final MemorySegment read = lookUp("read");
    private final MemorySegment write = lookUp("write");
    private final MemorySegment ioctl = lookUp("ioctl");
    private final MemorySegment poll = lookUp("poll");
    private final MemorySegment opendir = lookUp("opendir");
    private final MemorySegment readdir = lookUp("readdir");
    private final MemorySegment closedir = lookUp("closedir");

    /** Finds a function as a C program would, or gives address 0. The JDK's own lookups bypass LD_PRELOAD. */
    MemorySegment lookUp(String function) {
        NativeBuffer name = cString(function);
        return MemorySegment.ofAddress(call(dlsym, name, 0, name.address(), 0));
    }

    @Override
    public int openFile(String path) {
        return open(path, O_CLOEXEC);
    }

    @Override
    public int openDevice(String path) {
        return open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    }

    private int open(String path, long flags) {
        NativeBuffer name = cString(path);
        return resultOf(open, name, name.address(), flags, 0);
    }

    @Override
    public int openEvent() {
        return resultOf(eventfd, 0, O_NONBLOCK | O_CLOEXEC);
    }

    @Override
    public void close(int descriptor) {
        resultOf(close, descriptor, 0);
    }

    @Override
    public int read(int descriptor, NativeBuffer into) {
        return resultOf(read, into, descriptor, into.address(), into.bytes().capacity());
    }

    @Override
    public int write(int descriptor, NativeBuffer from, int length) {
        return resultOf(write, from, descriptor, from.address(), length);
    }

    @Override
    public int ioctl(int descriptor, UmadRequest request, NativeBuffer argument) {
        return resultOf(ioctl, argument, descriptor, request.number(System.getProperty("os.arch")), argument.address());
    }

    @Override
    public int poll(NativeBuffer entries, int count, int timeoutMillis) {
        return resultOf(poll, entries, entries.address(), count, timeoutMillis);
    }

    @Override
    public List<String> list(String directory) {
        List<String> names = new ArrayList<>();
        NativeBuffer path = cString(directory);
        long stream = call(opendir, path, path.address(), 0, 0);
        if (stream != 0) {
            for (long entry; (entry = call(readdir, path, stream, 0, 0)) != 0; ) {
                String name =
                        MemorySegment.ofAddress(entry).reinterpret(DIRENT_SIZE).getString(DIRENT_NAME);
                if (!name.startsWith(".")) {
                    names.add(name);
                }
            }
            call(closedir, path, stream, 0, 0);
        }
        return names;
    }

    /** Calls a function that takes no memory of ours and returns an {@code int}. */
    int resultOf(MemorySegment function, long first, long second) {
        return resultOf(function, new NativeBuffer(0), first, second, 0);
    }

    private int resultOf(MemorySegment function, NativeBuffer buffer, long first, long second, long third) {
        int result = (int) call(function, buffer, first, second, third);
        // A preloaded library may fail without setting errno, which must not pass for success.
        return result == -1 ? -Math.max(buffer.errno(), Errno.EPERM) : result;
    }

    private long call(MemorySegment function, NativeBuffer buffer, long first, long second, long third) {
        try {
            return (long) downcall.invokeExact(function, buffer.callState(), first, second, third);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError("a downcall has no checked exceptions", e);
        } finally {
            Reference.reachabilityFence(buffer);
        }
    }

    private static NativeBuffer cString(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        NativeBuffer buffer = new NativeBuffer(bytes.length + 1);
        buffer.bytes().put(0, bytes);
        return buffer;
    }
}
