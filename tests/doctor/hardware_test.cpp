// Causes in the kernel's side of a GPU, and on Android. Plain files stand in for what they show.

#include "doctor/stage.hpp"

namespace clforge::test {
namespace {

const std::string nvidia = R"(
  gpu 0x10de nvidia; idle_driver libnvidia-opencl.so.580.65.06
  mkdir /sys/module/nvidia{,_uvm}; echo 580.65.06 >/sys/module/nvidia/version
  touch /dev/nvidia{ctl,0,-uvm}
)";

Visit expect_cause(const std::string& script, const std::string& cause) {
  Visit visit = Stage().visit(script);
  EXPECT_THAT(visit.causes, ElementsAre(cause)) << visit.text;
  EXPECT_EQ(visit.status, cause.starts_with("error") ? 1 : 0);
  return visit;
}

TEST(Hardware, NoPermissionOnTheRenderNode) {
  const Visit visit = expect_cause(R"(
    gpu 0x8086 i915; idle_driver libigdrcl.so; chmod 060 /dev/dri/renderD128
    echo render:x:0: >group; mount --bind group /etc/group; export SSH_CONNECTION=yes)",
                                   "error: node-permission");
  EXPECT_THAT(visit.text, AllOf(HasSubstr("/dev/dri/renderD128"), HasSubstr("usermod -aG render"),
                                HasSubstr("over ssh")));
}

TEST(Hardware, NoPermissionOnKfd) {
  const Visit visit = expect_cause(
      "gpu 0x1002 amdgpu; idle_driver libamdocl64.so; touch /dev/kfd; chmod 0 /dev/kfd",
      "error: node-permission");
  EXPECT_THAT(visit.text, AllOf(HasSubstr("setfacl"), HasSubstr("/dev/kfd")));
}

TEST(Hardware, ASandboxHidesTheNode) {
  const std::string script = "gpu 0x1002 amdgpu; mkdir -p /sys/class/kfd/kfd; rm -r /dev/dri\n";
  EXPECT_THAT(expect_cause(script + "idle_driver libamdocl64.so", "error: hidden-node").text,
              HasSubstr("--device /dev/dri/renderD128 --device /dev/kfd"));
  EXPECT_THAT(expect_cause(script + "export FLATPAK_ID=org.a.B", "warning: hidden-node").text,
              HasSubstr("flatpak override --user --device=all org.a.B"));
}

TEST(Hardware, AGpuWithoutADriver) {
  EXPECT_THAT(expect_cause("gpu 0x8086 i915", "warning: no-gpu-driver").text,
              HasSubstr("apt install intel-opencl-icd"));
}

TEST(Hardware, AVirtualDisplayIsNoGpu) {
  EXPECT_THAT(Stage().visit("gpu 0x1af4 virtio-pci; rm -r /dev/dri").causes, IsEmpty());
}

TEST(Nvidia, AModuleIsNotLoaded) {
  expect_cause(nvidia + "rm -r /sys/module/nvidia_uvm /dev/nvidia-uvm", "error: nvidia-uvm");
  expect_cause(nvidia + "rm -r /sys/module/* /dev/nvidia* /sys/bus/pci/devices/*/driver",
               "error: nvidia-module");
}

TEST(Nvidia, ModuleAndLibraryDiffer) {
  const Visit visit =
      expect_cause(nvidia + "echo 570.86.10 >/sys/module/nvidia/version", "error: nvidia-version");
  EXPECT_THAT(visit.text, AllOf(HasSubstr("the module is 570.86.10"), HasSubstr("is 580.65.06")));
}

TEST(Nvidia, TheGpuIsHidden) {
  expect_cause(nvidia + "rm /dev/nvidia-uvm", "error: hidden-node");
  expect_cause(nvidia + "export CUDA_VISIBLE_DEVICES=", "error: nvidia-hidden");
}

TEST(Android, FindsAVendorsLibraryAndSaysWhetherAppsCanLoadIt) {
  const Stage stage;
  const std::string driver = build_folder() / "lib/clforge/libclforge-device.so";
  const auto visits = stage.play("export DRIVER=" + shell_quote(driver) + R"(
    in_android 'cd /vendor; doctor
      touch lib/libPVROCL.so; doctor
      ln -s "$DRIVER" lib64/egl/libGLES_mali.so
      printf "libc.so\nlibGLES_mali.so nopreload 32" >etc/public.libraries.txt
      doctor; mend android-private; doctor')");
  EXPECT_THAT(visits.at(0).causes, ElementsAre("error: no-driver"));
  EXPECT_THAT(visits.at(1).causes, ElementsAre("error: wrong-architecture"));
  EXPECT_THAT(visits.at(2).causes, ElementsAre("warning: android-private"));
  EXPECT_THAT(visits.at(2).chain, testing::Contains(HasSubstr("built and ran a kernel")));
  EXPECT_THAT(visits.at(3).causes, ElementsAre("note: android-manifest"));
  EXPECT_THAT(visits.at(3).text,
              HasSubstr("<uses-native-library android:name=\"libGLES_mali.so\""));
}

} // namespace
} // namespace clforge::test
