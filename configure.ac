AC_PREREQ([2.69])
AC_INIT([shc], [0.1.0])
AC_CONFIG_SRCDIR([driver/shc.h])
AC_CONFIG_AUX_DIR([build-aux/autotools])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])
AC_CANONICAL_HOST

: "${CFLAGS=-O2}"
AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
AC_CHECK_TOOL([OBJCOPY], [objcopy], [:])
AC_SEARCH_LIBS([ldexp], [m])
AC_SEARCH_LIBS([pow], [m])

dnl The table generators run on the machine that builds.
AC_ARG_VAR([CC_FOR_BUILD], [C compiler for the programs that run during the build])
AS_IF([test "$cross_compiling" = yes], [: "${CC_FOR_BUILD=cc}"], [: "${CC_FOR_BUILD=$CC}"])
AM_CONDITIONAL([NATIVE], [test "$cross_compiling" != yes])

dnl A release's tarball has the output of these two.
AM_MISSING_PROG([BISON], [bison])
AM_MISSING_PROG([RE2C], [re2c])

dnl SHC_IF_FLAGS(flags, action): runs the action if a program compiles and links with the flags.
AC_DEFUN([SHC_IF_FLAGS], [
  AC_MSG_CHECKING([whether $CC takes $1])
  shc_saved_cflags=$CFLAGS
  CFLAGS="$CFLAGS -Werror $1"
  AC_LINK_IFELSE([AC_LANG_SOURCE([int main(void) { return 0; }])], [shc_works=yes], [shc_works=no])
  CFLAGS=$shc_saved_cflags
  AC_MSG_RESULT([$shc_works])
  AS_IF([test "$shc_works" = yes], [$2])])

SHC_CFLAGS="-std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wwrite-strings -Wformat=2"
SHC_CFLAGS="$SHC_CFLAGS -Wno-missing-field-initializers -ffp-contract=off"
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
AS_IF([test "$enable_werror" = yes], [SHC_CFLAGS="$SHC_CFLAGS -Werror"])

dnl A failed assertion prints and aborts, which an installed library must never do. ./dev's test builds have them on.
AC_ARG_ENABLE([assertions], [AS_HELP_STRING([--enable-assertions], [check what the compiler takes for granted])])
AS_IF([test "$enable_assertions" != yes], [ASSERTION_CPPFLAGS=-DNDEBUG])
AC_SUBST([ASSERTION_CPPFLAGS])

dnl The library is linked into one object, which both libraries and the program are made from. The probe must
dnl make a program, so it asks for GCC 10 or newer by other flags than those of that link.
AC_ARG_ENABLE([lto], [AS_HELP_STRING([--disable-lto], [do not optimize across files])])
AS_IF([test "$enable_lto" != no && test "$host_os" != mingw32],
  [SHC_IF_FLAGS([-flto=auto -flto-partition=balanced],
    [LTO_CFLAGS=-flto=auto LTO_LDFLAGS="-flto=auto -flinker-output=nolto-rel -ffunction-sections"
     dnl That link must keep a copy of each function, even one that is inlined everywhere. The next drops them.
     SHC_IF_FLAGS([-Wl,--gc-sections], [LDFLAGS="$LDFLAGS -Wl,--gc-sections"])])])

AS_CASE([$host_os],
  [mingw*], [SHARED_LIBRARY=libshc-0.dll SHARED_LDFLAGS="-shared -Wl,--out-implib,libshc.dll.a"],
  [darwin*], [SHARED_LIBRARY=libshc.0.dylib SHARED_LINK=libshc.dylib
              SHARED_LDFLAGS='-dynamiclib -install_name $(libdir)/libshc.0.dylib'],
  [SHARED_LIBRARY=libshc.so.0 SHARED_LINK=libshc.so SHARED_LDFLAGS="-shared -Wl,-soname,libshc.so.0"])
dnl For the libraries in compat/. The suffix is a function of make's, of a version such as ".1". The flags hide libshc.
AS_CASE([$host_os],
  [mingw*], [COMPAT_LDFLAGS="-shared -static-libgcc -Wl,--kill-at" DXC_LIBS=-lole32],
  [darwin*], [COMPAT_SUFFIX='$(1).dylib' DXC_LIBS=-liconv
              COMPAT_LDFLAGS='-dynamiclib -install_name @rpath/$(@F) -Wl,-unexported_symbol,_shc_\*'],
  [COMPAT_SUFFIX='.so$(1)' COMPAT_LDFLAGS='-shared -Wl,-soname,$(@F) -Wl,--exclude-libs,ALL'])
AS_IF([test -n "$SHARED_LINK"], [SHC_CFLAGS="$SHC_CFLAGS -fPIC -fvisibility=hidden"])
AM_CONDITIONAL([WINDOWS], [test -z "$SHARED_LINK"])

AC_ARG_ENABLE([static-program],
  [AS_HELP_STRING([--enable-static-program], [link the program statically where that works; it then starts faster])])
AS_IF([test "$enable_static_program" = yes], [SHC_IF_FLAGS([-static-pie], [PROGRAM_LDFLAGS=-static-pie])])

AC_ARG_VAR([PARTIAL_LDFLAGS], [flags for the partial link of the library, such as -fno-sanitize=all with clang])
dnl Merging these sections in a partial link corrupts Windows' unwind tables, on which longjmp depends.
AS_CASE([$host_os], [mingw*], [PARTIAL_LDFLAGS="$PARTIAL_LDFLAGS '-Wl,--unique=.text*,--unique=.pdata*,--unique=.xdata*'"])
AC_SUBST([SHC_CFLAGS])
AC_SUBST([LTO_CFLAGS])
AC_SUBST([LTO_LDFLAGS])
AC_SUBST([PROGRAM_LDFLAGS])
AC_SUBST([SHARED_LIBRARY])
AC_SUBST([SHARED_LINK])
AC_SUBST([SHARED_LDFLAGS])
AC_SUBST([COMPAT_SUFFIX])
AC_SUBST([COMPAT_LDFLAGS])
AC_SUBST([DXC_LIBS])

AC_ARG_WITH([spirv-headers],
  [AS_HELP_STRING([--with-spirv-headers=DIR], [the prefix, checkout or include folder of SPIRV-Headers])],
  [shc_places=$withval], [shc_places="$prefix /usr/local /usr /opt/homebrew $VULKAN_SDK"])
AC_MSG_CHECKING([for SPIRV-Headers])
for shc_place in $shc_places; do
  for shc_folder in "$shc_place/include/spirv/unified1" "$shc_place/spirv/unified1"; do
    AS_IF([test -z "$SPIRV_DIR" && test -f "$shc_folder/spirv.core.grammar.json"], [SPIRV_DIR=`cd "$shc_folder" && pwd`])
  done
done
AC_MSG_RESULT([${SPIRV_DIR:-no}])
AS_IF([grep SpvCapabilityCoreBuiltinsARM "$SPIRV_DIR/spirv.h" >/dev/null 2>&1], [],
  [AC_MSG_ERROR([SPIRV-Headers 1.3.239 or newer is needed: install spirv-headers, or use --with-spirv-headers=DIR])])
AC_SUBST([SPIRV_DIR])

dnl Only the language server reads JSON, and it is a program of its own.
AC_ARG_WITH([jansson], [AS_HELP_STRING([--without-jansson], [do not build the language server, shc-lsp])])
AS_IF([test "$with_jansson" != no && test -n "$SHARED_LINK"],
  [AC_CHECK_HEADER([jansson.h], [AC_CHECK_LIB([jansson], [json_object_getn], [JANSSON_LIBS=-ljansson])])])
AS_IF([test -z "$JANSSON_LIBS" && test "$with_jansson" = yes], [AC_MSG_ERROR([jansson 2.14 or newer was not found])],
  [test -z "$JANSSON_LIBS"], [AC_MSG_NOTICE([the language server, for shc --lsp, is left out: it needs jansson 2.14 and POSIX])])
AC_SUBST([JANSSON_LIBS])
AM_CONDITIONAL([LANGUAGE_SERVER], [test -n "$JANSSON_LIBS"])

dnl Only `make check` needs these.
shc_saved_libs=$LIBS
AC_CHECK_HEADER([criterion/criterion.h], [], [MISSING_FOR_TESTS="$MISSING_FOR_TESTS Criterion"])
AC_CHECK_LIB([vulkan], [vkCreateInstance], [], [MISSING_FOR_TESTS="$MISSING_FOR_TESTS Vulkan"])
LIBS=$shc_saved_libs
AC_CHECK_PROGS([PYTHON], [python3])
AS_IF([test -z "$PYTHON"], [MISSING_FOR_TESTS="$MISSING_FOR_TESTS Python"])
AC_SUBST([MISSING_FOR_TESTS])
AM_CONDITIONAL([CAN_TEST], [test -z "$MISSING_FOR_TESTS"])

AC_CONFIG_FILES([Makefile shc.pc:driver/shc.pc.in])
AC_OUTPUT
