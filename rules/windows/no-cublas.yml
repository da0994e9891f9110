title: A cuBLAS DLL is not on the PATH
family: cuda-library
match:
  text: 'Could not locate (?P<library>cublas(?:Lt)?64_(?P<cuda>1[12])\.dll)'
  title: '(?i)dll|cuda|cublas|gpu|error|fail|crash|(?:n.t|not) work'
cause: "The program needs {library}, and finds it in no folder on `PATH`."
detail: "It is part of CUDA {cuda}. Another major version cannot stand in for it."
fix:
  kind: reinstall
  before: "Install a toolkit of that major version from https://developer.nvidia.com/cuda-toolkit-archive, add its `bin` folder to `PATH`, and open a new terminal. It can stay beside another toolkit."
references: [https://github.com/zh-plus/openlrc/issues/18]
examples:
  - text: "Could not locate cublasLt64_12.dll. Please make sure it is in your library path!"
    expect: {kind: reinstall, says: ["CUDA `12`", PATH], avoids: [LD_LIBRARY_PATH]}
counterexamples:
  - text: "Could not locate zlibwapi.dll. Please make sure it is in your library path!"
