# _XOPEN_SOURCE is for the program and the tests.
AM_CPPFLAGS = -I$(builddir)/generated -D_XOPEN_SOURCE=700 -DSHC_BUILDING
AM_CFLAGS = $(SHC_CFLAGS)
ARFLAGS = cr

# The library.

EXTRA_LIBRARIES = libcore.a
libcore_a_CFLAGS = $(AM_CFLAGS) $(LTO_CFLAGS)
libcore_a_SHORTNAME = core
libcore_a_SOURCES = $(support_sources) $(ast_sources) $(frontend_sources) $(sema_sources) $(codegen_sources) \
	$(driver_sources) $(parsers)

support_sources = support/arena.c support/arena.h support/attributes.h support/context.c support/context.h \
	support/diagnostics.c support/diagnostics.h support/limits.h support/map.c support/map.h support/name.c \
	support/name.h support/source.c support/source.h support/string_table.h support/suggestion.c \
	support/suggestion.h support/text.c support/text.h support/vector.c support/vector.h
ast_sources = ast/builtin.c ast/builtin.h ast/builtins.def ast/constant.c ast/constant.h ast/dialect.c \
	ast/dialect.h ast/dump.c ast/dump.h ast/dump_modes.c ast/dump_type.c ast/extension.c ast/extension.h \
	ast/extensions.def ast/formats.def ast/functions.def ast/hlsl_word.h ast/layout.c ast/layout.h ast/operation.c \
	ast/operation.h ast/operators.def ast/qualifiers.c ast/qualifiers.h ast/ray_data.c ast/ray_data.h \
	ast/resources.def ast/settings.c ast/settings.h ast/symbol.c ast/symbol.h ast/syntax.h ast/target.c \
	ast/target.h ast/tree.c ast/tree.h ast/type.c ast/type.h ast/type_name.c ast/unit.c ast/unit.h
frontend_sources = frontend/condition.c frontend/conditional.c frontend/directive.c frontend/expander.c \
	frontend/extension.c frontend/frontend.h frontend/gate.c frontend/gate.h frontend/gates.def \
	frontend/glsl_lexer.c frontend/glsl_lexer.h frontend/glsl_syntax.c frontend/glsl_words.c frontend/hlsl_lexer.c \
	frontend/hlsl_lexer.h frontend/hlsl_syntax.c frontend/hlsl_syntax.h frontend/hlsl_words.c frontend/include.c \
	frontend/literal.c frontend/literal.h frontend/macro.c frontend/parser.c frontend/parser.h frontend/pragma.c \
	frontend/preprocessor.c frontend/preprocessor.h frontend/print.c frontend/punctuators.def frontend/reader.c \
	frontend/syntax.c frontend/token.h frontend/version.c frontend/word.h
sema_sources = sema/analysis.h sema/bindings.c sema/bindings.h sema/build.c sema/build.h \
	sema/build_composite.c sema/fold.c sema/fold.h sema/fold_function.c sema/fold_tree.c sema/gl_type.c \
	sema/glsl/access.c sema/glsl/analysis.c sema/glsl/attribute.c sema/glsl/block.c sema/glsl/block_layout.c \
	sema/glsl/body.h sema/glsl/builtin_constants.def sema/glsl/builtin_table.c sema/glsl/builtin_table.h \
	sema/glsl/builtin_variable.c sema/glsl/builtin_variables.def sema/glsl/call.c sema/glsl/call.h \
	sema/glsl/call_arguments.c sema/glsl/call_builtin.c sema/glsl/call_checks.c sema/glsl/call_cooperative.c \
	sema/glsl/call_memory.c sema/glsl/call_site.h sema/glsl/constructor.c sema/glsl/conversion.c \
	sema/glsl/declarations.h sema/glsl/declare.h sema/glsl/default_precision.c sema/glsl/expression.c \
	sema/glsl/expression.h sema/glsl/function.c sema/glsl/glsl.h sema/glsl/initializer.c \
	sema/glsl/interface_check.c sema/glsl/layout_check.c sema/glsl/layout_qualifier.c sema/glsl/loop_limits.c \
	sema/glsl/lvalue.c sema/glsl/occupancy.c sema/glsl/operand.h sema/glsl/operator.c sema/glsl/qualifier.c \
	sema/glsl/redeclare.c sema/glsl/reference.c sema/glsl/relaxed.c sema/glsl/relaxed_opaque.c sema/glsl/require.c \
	sema/glsl/signature.c sema/glsl/signature.h sema/glsl/special_constructor.c sema/glsl/spirv_intrinsics.c \
	sema/glsl/stage_layout.c sema/glsl/statement.c sema/glsl/statement.h sema/glsl/type_parameters.c \
	sema/glsl/type_syntax.c sema/glsl/variable.c sema/glsl/vertex_array.c sema/hlsl/access.c \
	sema/hlsl/aggregates.c sema/hlsl/analysis.c sema/hlsl/annotations.c sema/hlsl/arguments.c \
	sema/hlsl/assignment.c sema/hlsl/boundary.h sema/hlsl/calls.c sema/hlsl/conversion.c sema/hlsl/counters.c \
	sema/hlsl/deduction.c sema/hlsl/depth_textures.c sema/hlsl/entry.c sema/hlsl/entry_attributes.c \
	sema/hlsl/expressions.c sema/hlsl/flattening.c sema/hlsl/functions.c sema/hlsl/hlsl.h sema/hlsl/hull.c \
	sema/hlsl/initializers.c sema/hlsl/interface.c sema/hlsl/interface.h sema/hlsl/intrinsic.h \
	sema/hlsl/intrinsics/atomic.c sema/hlsl/intrinsics/bits.c sema/hlsl/intrinsics/buffer.c \
	sema/hlsl/intrinsics/byte_buffer.c sema/hlsl/intrinsics/call.c sema/hlsl/intrinsics/call.h \
	sema/hlsl/intrinsics/math.c sema/hlsl/intrinsics/matrix.c sema/hlsl/intrinsics/overlap.c \
	sema/hlsl/intrinsics/parts.c sema/hlsl/intrinsics/pointer.c sema/hlsl/intrinsics/predeclared.c \
	sema/hlsl/intrinsics/ray.c sema/hlsl/intrinsics/signature.c sema/hlsl/intrinsics/stage.c \
	sema/hlsl/intrinsics/texel.c sema/hlsl/intrinsics/texture.c sema/hlsl/intrinsics/wave.c sema/hlsl/language.h \
	sema/hlsl/literals.c sema/hlsl/locations.c sema/hlsl/mesh.c sema/hlsl/methods.c sema/hlsl/names.c \
	sema/hlsl/objects.c sema/hlsl/offsets.c sema/hlsl/operators.c sema/hlsl/ports.c sema/hlsl/registers.c \
	sema/hlsl/semantics.c sema/hlsl/stage.h sema/hlsl/statements.c sema/hlsl/streams.c sema/hlsl/structs.c \
	sema/hlsl/template.h sema/hlsl/templates.c sema/hlsl/temporaries.c sema/hlsl/transfer.c sema/hlsl/types.c \
	sema/hlsl/uniforms.c sema/hlsl/variables.c sema/hlsl/variants.c sema/hlsl/vertex_attributes.c sema/invert_y.c \
	sema/invert_y.h sema/link.h sema/link/calls.c sema/link/linker.h sema/link/match.c sema/link/merge.c \
	sema/link/program.c sema/link/stage.c sema/liveness.c sema/liveness.h sema/overlap.c sema/overlap.h \
	sema/overload.c sema/overload.h sema/precise.c sema/precise.h sema/qualify.c sema/qualify.h sema/query.c \
	sema/query.h sema/sampled_textures.c sema/sampled_textures.h sema/scope.c sema/sema.c sema/sema.h
codegen_sources = codegen/access.c codegen/assembly.c codegen/available.c codegen/binary.h codegen/blocks.c \
	codegen/blocks.h codegen/builder.c codegen/builder.h codegen/builder_types.c codegen/builtin_needs.def \
	codegen/codegen.h codegen/debug.h codegen/debug_lines.c codegen/debug_scopes.c codegen/debug_types.c \
	codegen/decorations.c codegen/effects.c codegen/features.c codegen/finish.c codegen/function.c \
	codegen/function_cooperative.c codegen/function_features.def codegen/function_image.c codegen/function_math.c \
	codegen/function_memory.c codegen/function_row.h codegen/function_stage.c codegen/function_subgroup.c \
	codegen/grammar.c codegen/grammar.h codegen/heap_layout.c codegen/legalize/dispatch.c \
	codegen/legalize/dispatch.h codegen/legalize/flatten.c codegen/legalize/handles.c \
	codegen/legalize/interpolants.c codegen/legalize/legalize.c codegen/legalize/module.c \
	codegen/legalize/module.h codegen/legalize/offsets.c codegen/legalize/passes.h codegen/legalize/prune.c \
	codegen/legalize/refit.c codegen/legalize/resources.c codegen/legalize/specialize.c codegen/legalize/statics.c \
	codegen/legalize/survey.c codegen/legalize/trace.c codegen/legalize/trace.h codegen/legalize/types.c \
	codegen/legalize/values.c codegen/legalize/values.h codegen/listing.c codegen/listing_names.def \
	codegen/lower.c codegen/lower.h codegen/lower_builtin.c codegen/lower_call.c codegen/lower_constant.c \
	codegen/lower_construct.c codegen/lower_entry.c codegen/lower_expression.c codegen/lower_heap.c \
	codegen/lower_index.c codegen/lower_operator.c codegen/lower_statement.c codegen/lower_struct.c \
	codegen/lower_type.c codegen/lower_variable.c codegen/lowering_state.h codegen/memory.c codegen/point_size.c \
	codegen/reader.c codegen/reader.h codegen/relayout.c codegen/spirv.h
driver_sources = driver/compile.c driver/files.c driver/files.h driver/flags_common.c driver/flags_dxc.c \
	driver/flags_glslang.c driver/flags_glslc.c driver/options.c driver/options.h driver/reflect.c \
	driver/reflect.h driver/reflect_json.c driver/result.c driver/result.h driver/settle.c driver/shc.h
cli_sources = driver/cli/about.c driver/cli/cli.h driver/cli/dxc.c driver/cli/glslang.c driver/cli/glslc.c \
	driver/cli/main.c driver/cli/messages.c driver/cli/outputs.c driver/cli/separate.c driver/cli/separate.h \
	driver/cli/system.c driver/cli/tools.c
unit_sources = tests/unit/bindings.c tests/unit/codegen.c tests/unit/compile.c tests/unit/compile.h \
	tests/unit/extension.c tests/unit/frontend.c tests/unit/glsl_builtins.c tests/unit/glsl_functions.c \
	tests/unit/hlsl_arithmetic.c tests/unit/hlsl_geometry.c tests/unit/library.c tests/unit/memory.c \
	tests/unit/render.c tests/unit/sema.c tests/unit/support.c tests/unit/type.c
generator_sources = build-aux/gen_functions.c build-aux/gen_spirv.c
generator_headers = build-aux/generator.h build-aux/json.h
functions_tables = sema/glsl/functions/cooperative.tbl sema/glsl/functions/images.tbl \
	sema/glsl/functions/legacy_textures.tbl sema/glsl/functions/math.tbl sema/glsl/functions/memory.tbl \
	sema/glsl/functions/rays.tbl sema/glsl/functions/stages.tbl sema/glsl/functions/subgroups.tbl \
	sema/glsl/functions/textures.tbl
generator_inputs = frontend/glsl.y frontend/hlsl.y frontend/scanner.re $(functions_tables)

# One object holds the whole library. The installed libraries get a copy in which only shc_* is global.
core.o: $(libcore_a_OBJECTS)
	$(AM_V_GEN)$(CC) $(AM_CFLAGS) $(CFLAGS) $(LTO_LDFLAGS) $(PARTIAL_LDFLAGS) -r -nostdlib -o $@ $(libcore_a_OBJECTS)
public.o: core.o
	$(AM_V_GEN)cp core.o $@.tmp && $(OBJCOPY) --wildcard --keep-global-symbol='shc_*' --keep-global-symbol='_shc_*' \
		--keep-global-symbol='*.*' $@.tmp && mv $@.tmp $@
$(SHARED_LIBRARY): public.o
	$(AM_V_GEN)$(CC) $(CFLAGS) $(LDFLAGS) $(SHARED_LDFLAGS) -o $@ public.o $(LIBS)

lib_LIBRARIES = libshc.a
libshc_a_SOURCES =
libshc_a_LIBADD = public.o
include_HEADERS = driver/shc.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = shc.pc
if WINDOWS
sharedlibdir = $(bindir)
else
sharedlibdir = $(libdir)
endif
sharedlib_DATA = $(SHARED_LIBRARY)

# The program, and the links by which it stands in for other compilers.

bin_PROGRAMS = shc
shc_SOURCES = $(cli_sources)
shc_LDADD = core.o
shc_LDFLAGS = $(PROGRAM_LDFLAGS)
dist_bin_SCRIPTS = driver/shc-compare
aliases = glslang glslangValidator glslc dxc

install-exec-hook:
	$(MKDIR_P) "$(DESTDIR)$(pkglibexecdir)"
	program=`echo shc | sed '$(transform)'`$(EXEEXT); for name in $(aliases:=$(EXEEXT)); do \
		rm -f "$(DESTDIR)$(pkglibexecdir)/$$name"; \
		$(alias_command) "$(DESTDIR)$(pkglibexecdir)/$$name" || exit 1; done
uninstall-hook:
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
install-data-hook:
	cd "$(DESTDIR)$(libdir)" && rm -f $(link_library) && $(LN_S) $(SHARED_LIBRARY) $(link_library)
endif

if NATIVE
man1_MANS = shc.1
shc.1: shc$(EXEEXT)
	$(AM_V_GEN)./shc$(EXEEXT) --manual > $@.tmp && mv $@.tmp $@
endif

# Generated code. The parsers and the scanner are in a release's tarball; the tables are made in every build.

parsers = frontend/glsl.tab.c frontend/glsl.tab.h frontend/hlsl.tab.c frontend/hlsl.tab.h frontend/scanner.c
tables = codegen/spirv_kinds.h codegen/spirv_grammar.inc codegen/spirv_placeholders.h generated/functions.inc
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
codegen/spirv_kinds.h: generated/gen_spirv generated/spirv
	$(generate) kinds "$(SPIRV_DIR)" $(into_target)
codegen/spirv_grammar.inc: generated/gen_spirv generated/spirv
	$(generate) grammar "$(SPIRV_DIR)" $(into_target)
codegen/spirv_placeholders.h: generated/gen_spirv generated/spirv codegen/newer_names.txt
	$(generate) placeholders "$(SPIRV_DIR)" $(srcdir)/codegen/newer_names.txt $(into_target)
generated/functions.inc: generated/gen_functions $(functions_tables)
	$(generate) $(addprefix $(srcdir)/,$(functions_tables)) $(into_target)

# Tests.

EXTRA_PROGRAMS = tests/unit-tests tests/threads tests/run-module tests/bench-warm tests/replay
tests_unit_tests_SOURCES = $(unit_sources) tests/device/device.c tests/device/device.h
tests_unit_tests_LDADD = core.o -lcriterion -lvulkan -lpthread
tests_unit_tests_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free
tests_threads_SOURCES = tests/threads.c
tests_threads_LDADD = public.o -lpthread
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
check-threads: tests/threads$(EXEEXT)
	tests/threads$(EXEEXT)
check-shaders: shc$(EXEEXT) tests/run-module$(EXEEXT)
	$(test_environment) $(PYTHON) $(srcdir)/tests/run_shaders.py ./shc$(EXEEXT)
check-properties: shc$(EXEEXT) tests/run-module$(EXEEXT)
	$(test_environment) $(PYTHON) $(srcdir)/tests/properties/run.py ./shc$(EXEEXT) $(PROPERTY_FLAGS)
check-findings: tests/replay$(EXEEXT)
	tests/replay$(EXEEXT) $(srcdir)/tests/fuzz/findings/*
check-cli: all
	$(test_environment) $(PYTHON) -m unittest discover -s $(srcdir)/tests/cli

if CAN_TEST
check-local: check-unit check-threads check-shaders check-properties check-findings check-cli
else
check-local:
	@echo "The tests need:$(MISSING_FOR_TESTS). Install them and configure again, or run ./dev check." >&2; exit 1
endif

GLSLANG = glslang
record-golden:
	$(GLSLANG) -dumpversion | grep -q ':16\.6\.0$$' || { echo "set GLSLANG to glslang 16.6.0" >&2; exit 1; }
	$(PYTHON) $(srcdir)/tests/run_shaders.py --record $(GLSLANG)

.PHONY: sources check-threads check-unit check-shaders check-properties check-findings check-cli record-golden

EXTRA_DIST = LICENSE README.md CONTRIBUTING.md dev docs codegen/newer_names.txt $(generator_sources) \
	$(generator_headers) $(generator_inputs) tests/run_shaders.py tests/coverage.py tests/shaders tests/cli tests/properties \
	tests/fuzz/entry.c tests/fuzz/mutate.c tests/fuzz/validity.c tests/fuzz/validity.h tests/fuzz/seed.py \
	tests/fuzz/findings tests/bench/bench.py tests/bench/workloads.py tests/bench/instructions.py tests/bench/instructions.json
CLEANFILES = core.o public.o $(SHARED_LIBRARY) libshc.dll.a shc.1 $(tables) $(EXTRA_PROGRAMS)
MAINTAINERCLEANFILES = $(parsers)
clean-local:
	rm -rf generated
