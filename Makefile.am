# _XOPEN_SOURCE is for the program and the tests.
AM_CPPFLAGS = -I$(builddir)/generated -D_XOPEN_SOURCE=700 -DSHC_BUILDING $(ASSERTION_CPPFLAGS)
AM_CFLAGS = $(SHC_CFLAGS)
ARFLAGS = cr

# The library.

EXTRA_LIBRARIES = libcore.a
libcore_a_CFLAGS = $(AM_CFLAGS) $(LTO_CFLAGS)
libcore_a_SHORTNAME = core
libcore_a_SOURCES = $(parsers)
shc_SOURCES =
tests_unit_tests_SOURCES = tests/device/device.c tests/device/device.h

# Each folder lists its own sources.
include ast/sources.am
include codegen/sources.am
include codegen/ir/sources.am
include codegen/lower/sources.am
include codegen/lower/builtins/sources.am
include codegen/lower/debug/sources.am
include codegen/passes/sources.am
include codegen/passes/rebuild/sources.am
include codegen/print/sources.am
include codegen/spirv/sources.am
include driver/sources.am
include driver/cli/sources.am
include driver/flags/sources.am
include driver/index/sources.am
include driver/log/sources.am
include driver/lsp/sources.am
include driver/reflect/sources.am
include frontend/sources.am
include frontend/glsl/sources.am
include frontend/hlsl/sources.am
include frontend/preprocess/sources.am
include sema/sources.am
include sema/glsl/sources.am
include sema/glsl/builtins/sources.am
include sema/glsl/declarations/sources.am
include sema/glsl/expressions/sources.am
include sema/glsl/statements/sources.am
include sema/hlsl/sources.am
include sema/hlsl/expressions/sources.am
include sema/hlsl/intrinsics/sources.am
include sema/hlsl/language/sources.am
include sema/hlsl/resources/sources.am
include sema/hlsl/spirv/sources.am
include sema/hlsl/stages/sources.am
include sema/hlsl/templates/sources.am
include sema/link/sources.am
include sema/passes/sources.am
include support/sources.am
include tests/compat/sources.am
include tests/unit/sources.am

generator_sources = build-aux/gen_functions.c build-aux/gen_spirv.c
generator_headers = build-aux/generator.h build-aux/json.h build-aux/supplement.h
functions_tables = $(addprefix sema/glsl/builtins/functions/, \
	cooperative.tbl images.tbl legacy_textures.tbl math.tbl memory.tbl rays.tbl stages.tbl subgroups.tbl textures.tbl)
generator_inputs = frontend/glsl/glsl.y frontend/hlsl/hlsl.y frontend/preprocess/scanner.re $(functions_tables)

# One object holds the whole library. The installed libraries get a copy in which only shc_* is global.
core.o: $(libcore_a_OBJECTS)
	$(AM_V_GEN)$(CC) $(AM_CFLAGS) $(CFLAGS) $(LTO_LDFLAGS) $(PARTIAL_LDFLAGS) -r -nostdlib -o $@ $(libcore_a_OBJECTS)
public.o: core.o
	$(AM_V_GEN)cp core.o $@.tmp && $(OBJCOPY) --wildcard --keep-global-symbol='shc_*' --keep-global-symbol='_shc_*' \
		--keep-global-symbol='*.*' --keep-global-symbol='!*.*.[0-9]*' $@.tmp && mv $@.tmp $@
$(SHARED_LIBRARY): public.o
	$(AM_V_GEN)$(CC) $(CFLAGS) $(LDFLAGS) $(SHARED_LDFLAGS) -o $@ public.o $(LIBS)

lib_LIBRARIES = libshc.a
libshc_a_SOURCES =
libshc_a_LIBADD = public.o
include_HEADERS = driver/shc.h driver/shc_command.h driver/shc_index.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = shc.pc
if WINDOWS
sharedlibdir = $(bindir)
else
sharedlibdir = $(libdir)
endif
sharedlib_DATA = $(SHARED_LIBRARY)

# The library hides its support code, so the programs that use arenas and text have a copy of their own.
noinst_LIBRARIES = libclient.a
libclient_a_SOURCES = driver/log/log.c support/arena.c support/context.c support/file.c support/map.c support/pool.c \
	support/suggestion.c support/text.c support/vector.c support/words.c

include driver/compat/sources.am

# The program, and the links by which it stands in for other compilers.

bin_PROGRAMS = shc
shc_LDADD = public.o libclient.a
shc_LDFLAGS = $(PROGRAM_LDFLAGS) $(thread_flags)
if LANGUAGE_SERVER
bin_PROGRAMS += shc-lsp
endif
shc_lsp_LDADD = public.o libclient.a $(JANSSON_LIBS)
dist_bin_SCRIPTS = driver/shc-compare
aliases = glslang glslangValidator glslc dxc

install-exec-hook:
	$(MKDIR_P) "$(DESTDIR)$(pkglibexecdir)"
	program=`echo shc | sed '$(transform)'`$(EXEEXT); for name in $(aliases:=$(EXEEXT)); do \
		rm -f "$(DESTDIR)$(pkglibexecdir)/$$name"; \
		$(alias_command) "$(DESTDIR)$(pkglibexecdir)/$$name" || exit 1; done
uninstall-hook: uninstall-compat-links
	for name in $(aliases:=$(EXEEXT)); do rm -f "$(DESTDIR)$(pkglibexecdir)/$$name"; done
	rm -f "$(DESTDIR)$(libdir)/$(link_library)"

if WINDOWS
alias_command = cp "$(DESTDIR)$(bindir)/$$program"
link_library = libshc.dll.a
install-data-hook:
	$(INSTALL_DATA) $(link_library) "$(DESTDIR)$(libdir)"
else
alias_command = $(LN_S) "$(bindir)/$$program"
link_library = $(SHARED_LINK)
install-data-hook: install-compat-links
	cd "$(DESTDIR)$(libdir)" && rm -f $(link_library) && $(LN_S) $(SHARED_LIBRARY) $(link_library)
endif

if NATIVE
man1_MANS = shc.1
shc.1: shc$(EXEEXT)
	$(AM_V_GEN)./shc$(EXEEXT) --manual > $@.tmp && mv $@.tmp $@
endif

# Generated code. The parsers and the scanner are in a release's tarball; the tables are made in every build.

parsers = frontend/glsl/glsl.tab.c frontend/glsl/glsl.tab.h frontend/hlsl/hlsl.tab.c frontend/hlsl/hlsl.tab.h frontend/preprocess/scanner.c
tables = codegen/spirv/kinds.h codegen/spirv/grammar.inc codegen/spirv/newer_names.h generated/functions.inc
BUILT_SOURCES = $(parsers) $(tables) generated/spirv
sources: $(BUILT_SOURCES)

%.tab.c %.tab.h: %.y
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(BISON) -Wall -Werror -d -o $*.tab.c $<
%.c: %.re
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(RE2C) -W --no-generation-date -o $@ $<

.PRECIOUS: generated/gen_%
generated/gen_%: build-aux/gen_%.c $(generator_headers)
	$(AM_V_GEN)$(MKDIR_P) generated && $(CC_FOR_BUILD) -std=c11 -I$(srcdir) -o $@ $<
generate = $(AM_V_GEN)$(MKDIR_P) $(@D) && ./$<
into_target = > $@.tmp && mv $@.tmp $@

# Only these headers are put on the include path, since their neighbours may be another system's when cross-compiling.
generated/spirv: Makefile
	$(AM_V_GEN)$(MKDIR_P) $@/unified1 && cp "$(SPIRV_DIR)"/*.h $@/unified1 && touch $@
spirv_supplement = $(srcdir)/codegen/spirv/supplement.txt
codegen/spirv/kinds.h: generated/gen_spirv generated/spirv $(spirv_supplement)
	$(generate) kinds "$(SPIRV_DIR)" $(spirv_supplement) $(into_target)
codegen/spirv/grammar.inc: generated/gen_spirv generated/spirv $(spirv_supplement)
	$(generate) grammar "$(SPIRV_DIR)" $(spirv_supplement) $(into_target)
codegen/spirv/newer_names.h: generated/gen_spirv generated/spirv $(spirv_supplement)
	$(generate) names "$(SPIRV_DIR)" $(spirv_supplement) $(into_target)
generated/functions.inc: generated/gen_functions $(functions_tables)
	$(generate) $(addprefix $(srcdir)/,$(functions_tables)) $(into_target)

# Tests.

EXTRA_PROGRAMS = tests/unit-tests tests/threads tests/compat-threads tests/run-module tests/bench-warm tests/replay
tests_unit_tests_LDADD = $(layer_objects) liblayer.a core.o $(DXC_LIBS) -lcriterion -lvulkan -lpthread
EXTRA_tests_unit_tests_DEPENDENCIES = $(layer_objects)
EXTRA_tests_compat_threads_DEPENDENCIES = $(layer_objects)
tests_unit_tests_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free
tests_threads_SOURCES = tests/threads.c
tests_threads_LDADD = public.o -lpthread
tests_compat_threads_SOURCES = tests/compat/threads.c
tests_compat_threads_LDADD = $(layer_objects) liblayer.a public.o $(DXC_LIBS) -lpthread
tests_run_module_SOURCES = tests/device/run_module.c tests/device/device.c
tests_run_module_LDADD = -lvulkan
tests_bench_warm_SOURCES = tests/bench/warm.c
tests_bench_warm_LDADD = public.o -ldl -lpthread
tests_replay_SOURCES = tests/fuzz/replay.c tests/fuzz/target.c tests/fuzz/target.h
tests_replay_LDADD = public.o

# lavapipe keeps memory until the process ends, which LeakSanitizer would report; leaks are tested for by counting.
test_environment = SHC="$(abs_builddir)/shc$(EXEEXT)" SHC_BUILD="$(abs_builddir)" CC="$(CC)" CFLAGS="$(CFLAGS)" \
	PYTHONDONTWRITEBYTECODE=1 MESA_SHADER_CACHE_DISABLE=true XDG_RUNTIME_DIR="$${XDG_RUNTIME_DIR:-/tmp}"
without_leak_check = ASAN_OPTIONS=detect_leaks=0

check-unit: tests/unit-tests$(EXEEXT)
	$(test_environment) $(without_leak_check) tests/unit-tests$(EXEEXT) $(UNIT_FLAGS)
check-threads: tests/threads$(EXEEXT) tests/compat-threads$(EXEEXT)
	tests/threads$(EXEEXT)
	tests/compat-threads$(EXEEXT)
check-shaders: shc$(EXEEXT) tests/run-module$(EXEEXT)
	$(test_environment) $(PYTHON) $(srcdir)/tests/run_shaders.py ./shc$(EXEEXT)
check-properties: shc$(EXEEXT) tests/run-module$(EXEEXT)
	$(test_environment) $(PYTHON) $(srcdir)/tests/properties/run.py ./shc$(EXEEXT) $(PROPERTY_FLAGS)
	$(test_environment) $(PYTHON) $(srcdir)/tests/properties/optimized.py ./shc$(EXEEXT) $(PROPERTY_FLAGS)
	$(test_environment) $(PYTHON) $(srcdir)/tests/properties/cpp.py ./shc$(EXEEXT) $(PROPERTY_FLAGS)
check-recovery: shc$(EXEEXT)
	$(test_environment) $(PYTHON) $(srcdir)/tests/properties/deletions.py ./shc$(EXEEXT)
check-findings: tests/replay$(EXEEXT)
	tests/replay$(EXEEXT) $(srcdir)/tests/fuzz/findings/*
check-cli: all
	$(test_environment) $(PYTHON) -m unittest discover -s $(srcdir)/tests/cli
check-lsp: $(bin_PROGRAMS)
if LANGUAGE_SERVER
	$(test_environment) $(PYTHON) -m unittest discover -s $(srcdir)/tests/lsp
else
	@echo "skipped: the language server was not built"
endif

if CAN_TEST
check-local: check-unit check-threads check-shaders check-properties check-recovery check-findings check-cli check-lsp
else
check-local:
	@echo "The tests need:$(MISSING_FOR_TESTS). Install them and configure again, or run ./dev check." >&2; exit 1
endif

GLSLANG = glslang
record-golden:
	$(GLSLANG) -dumpversion | grep -q ':16\.6\.0$$' || { echo "set GLSLANG to glslang 16.6.0" >&2; exit 1; }
	$(PYTHON) $(srcdir)/tests/run_shaders.py --record $(GLSLANG)

.PHONY: sources check-threads check-unit check-shaders check-properties check-recovery check-findings check-cli check-lsp record-golden

EXTRA_DIST = LICENSE README.md CONTRIBUTING.md dev build-aux/train docs codegen/spirv/supplement.txt $(generator_sources) \
	$(generator_headers) $(generator_inputs) tests/run_shaders.py tests/coverage.py tests/shaders tests/cli tests/lsp tests/properties \
	tests/fuzz/entry.c tests/fuzz/mutate.c tests/fuzz/mutate_words.c tests/fuzz/validity.c tests/fuzz/validity.h tests/fuzz/seed.py \
	$(compat_test_files) tests/fuzz/findings tests/bench/bench.py tests/bench/builds.py tests/bench/report.py tests/bench/editor.py tests/bench/workloads.py tests/bench/instructions.py tests/bench/instructions.json
CLEANFILES = core.o public.o $(SHARED_LIBRARY) libshc.dll.a shc.1 $(tables) $(EXTRA_PROGRAMS)
MAINTAINERCLEANFILES = $(parsers)
clean-local:
	rm -rf generated compat
